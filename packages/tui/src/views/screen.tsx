import { Writable } from "node:stream";
import { clockMs } from "@codex/protocol";
import { type Instance, render } from "ink";
import type { Chat } from "../chat.ts";
import { Pager } from "../dialogs/pager.ts";
import { windowTitle } from "../window-title.ts";
import { SPINNER_STEP_MS } from "./activity.tsx";
import { App } from "./app.tsx";
import { ViewportContext } from "./viewport.ts";

const FRAME_MS = 33;

/** Stands in for the terminal. In its `debug` mode Ink writes each frame whole, and moves no cursor. */
class FrameSink extends Writable {
  frame = "";
  columns = 80;

  constructor() {
    super({ decodeStrings: false });
  }

  override _write(frame: string, _encoding: string, done: () => void): void {
    this.frame = frame;
    done();
  }
}

/** Draws the chat from now on: at once after a key, and otherwise at most once a frame. */
export function attachScreen(chat: Chat): void {
  const { terminal, transcript, conversation, preferences } = chat;
  const sink = new FrameSink();
  let ink: Instance | undefined;
  let timer: NodeJS.Timeout | undefined;
  let immediate: NodeJS.Immediate | undefined;
  let dueAt = Infinity;

  function drawWithin(delayMs: number): void {
    if (clockMs() + delayMs >= dueAt) return;
    clearTimeout(timer);
    dueAt = clockMs() + delayMs;
    timer = setTimeout(draw, delayMs);
  }

  function draw(): void {
    clearTimeout(timer);
    clearImmediate(immediate);
    immediate = undefined;
    dueAt = Infinity;
    if (!terminal.isHeld) return;
    transcript.advance();
    sink.columns = terminal.columns;
    const options = {
      stdout: sink as Writable as NodeJS.WriteStream,
      debug: true,
      patchConsole: false,
      exitOnCtrlC: false,
      isScreenReaderEnabled: false,
    };
    const app = (
      <ViewportContext.Provider value={{ ...chat.renderContext, rows: terminal.rows }}>
        <App chat={chat} />
      </ViewportContext.Provider>
    );
    if (ink) ink.rerender(app);
    else ink = render(app, options);
    if (preferences.set_title !== false) terminal.setTitle(windowTitle(chat));
    terminal.painter.setFullScreen(chat.dialogs.current instanceof Pager);
    terminal.painter.paint(sink.frame);
    if (conversation.isBusy && !preferences.plain)
      drawWithin(preferences.animations === false ? 1000 : SPINNER_STEP_MS);
  }

  chat.refresh = (soon = false) => {
    if (soon) immediate ??= setImmediate(draw);
    else drawWithin(FRAME_MS);
  };
  draw();
}
