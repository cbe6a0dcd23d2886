// The text of the files that a message names with `@`.
import { isFolder, isWithin, readRegularFile, realPath, resolvePath, targetStatsOf } from "@codex/host";
import {
  type AttachedFile,
  decodeText,
  type FileMention,
  fileErrorReason,
  fileMentionsIn,
  type Message,
  textMessage,
  tryOr,
} from "@codex/protocol";

/** For all the files of one message. */
const MAX_ATTACHED_LENGTH = 100_000;
const MAX_FILES = 20;
const MAX_MENTIONS = 200;
const MAX_FILE_MB = 32;

export interface AttachmentSource {
  cwd: string;
  isHidden: (path: string) => boolean;
  /** In characters. It lowers the limit for a model with a small window. */
  room: number;
}

export interface Attachments {
  attached: { file: AttachedFile; realPath: string; message: Message }[];
  /** For the user: what was left out, and why. */
  problems: string[];
}

/** A string says why the file cannot be attached. */
function linesOf(path: string, { isHidden }: AttachmentSource): string[] | string {
  // This runs in our own process, where `/proc` would show our keys.
  if (isWithin("/proc", path) || isHidden(path)) return "it is hidden from the model";
  if ((targetStatsOf(path)?.size ?? 0) > MAX_FILE_MB * 2 ** 20) return `it is larger than ${MAX_FILE_MB} MB`;
  try {
    const text = decodeText(readRegularFile(path, MAX_FILE_MB * 2 ** 20));
    if (text.includes("\0")) return "it is not text";
    return text === "" ? "it is empty" : text.replace(/\n$/, "").split("\n");
  } catch (error) {
    return fileErrorReason(error);
  }
}

/** Whole lines only, since half a secret would not be masked. */
function linesThatFit(lines: string[], room: number): string[] {
  let left = room;
  const end = lines.findIndex((line) => (left -= line.length + 1) < 0);
  return end === -1 ? lines : lines.slice(0, end);
}

function attachmentMessage(path: string, { firstLine, lastLine, lineCount }: AttachedFile, text: string): Message {
  const heading = `<attached_file path=${JSON.stringify(path)} lines="${firstLine}-${lastLine} of ${lineCount}">`;
  return textMessage("user", `${heading}\n${text}\n</attached_file>`);
}

/** Each once, without folders and words such as `@alice` that name nothing. */
function mentionedFiles(text: string, cwd: string): (FileMention & { real: string })[] {
  const found = fileMentionsIn(text)
    .slice(0, MAX_MENTIONS)
    .flatMap((mention) => {
      const real = tryOr(() => realPath(resolvePath(cwd, mention.path)), null);
      return real && !isFolder(real) && (mention.isExplicit || targetStatsOf(real)) ? [{ ...mention, real }] : [];
    });
  return [...new Map(found.map((each) => [JSON.stringify([each.real, each.lines]), each])).values()];
}

/** Never throws: the message is sent without what cannot be attached. */
export function readAttachments(text: string, source: AttachmentSource): Attachments {
  const result: Attachments = { attached: [], problems: [] };
  const mentions = mentionedFiles(text, source.cwd);
  const limit = Math.min(MAX_ATTACHED_LENGTH, Math.floor(source.room));
  const overLimit = `a message attaches at most ${limit} characters`;
  let room = limit;
  for (const { path, real, lines: range } of mentions.slice(0, MAX_FILES)) {
    const refuse = (reason: string): void => void result.problems.push(`${path} was not attached: ${reason}.`);
    const all = linesOf(real, source);
    if (typeof all === "string") {
      refuse(all);
      continue;
    }
    const { first = 1, last = all.length } = range ?? {};
    const wanted = all.slice(first - 1, last);
    const lines = linesThatFit(wanted, room);
    if (lines.length === 0) {
      refuse(wanted.length === 0 ? `it ends at line ${all.length}` : overLimit);
      continue;
    }
    const file = { path, firstLine: first, lastLine: first + lines.length - 1, lineCount: all.length };
    if (lines.length < wanted.length)
      result.problems.push(`${path} was cut after line ${file.lastLine}: ${overLimit}. The model can read the rest.`);
    const body = lines.join("\n");
    room -= body.length;
    result.attached.push({ file, realPath: real, message: attachmentMessage(real, file, body) });
  }
  if (mentions.length > MAX_FILES) result.problems.push(`Only the first ${MAX_FILES} files were attached.`);
  return result;
}
