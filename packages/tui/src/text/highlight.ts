import hljs from "highlight.js/lib/core";
import bash from "highlight.js/lib/languages/bash";
import c from "highlight.js/lib/languages/c";
import cpp from "highlight.js/lib/languages/cpp";
import csharp from "highlight.js/lib/languages/csharp";
import css from "highlight.js/lib/languages/css";
import diff from "highlight.js/lib/languages/diff";
import dockerfile from "highlight.js/lib/languages/dockerfile";
import go from "highlight.js/lib/languages/go";
import ini from "highlight.js/lib/languages/ini";
import java from "highlight.js/lib/languages/java";
import javascript from "highlight.js/lib/languages/javascript";
import json from "highlight.js/lib/languages/json";
import kotlin from "highlight.js/lib/languages/kotlin";
import makefile from "highlight.js/lib/languages/makefile";
import markdown from "highlight.js/lib/languages/markdown";
import php from "highlight.js/lib/languages/php";
import python from "highlight.js/lib/languages/python";
import ruby from "highlight.js/lib/languages/ruby";
import rust from "highlight.js/lib/languages/rust";
import sql from "highlight.js/lib/languages/sql";
import swift from "highlight.js/lib/languages/swift";
import typescript from "highlight.js/lib/languages/typescript";
import xml from "highlight.js/lib/languages/xml";
import yaml from "highlight.js/lib/languages/yaml";
import { lazy } from "@codex/protocol";
import type { TextRole, Theme } from "./theme.ts";

const LANGUAGES = {
  bash,
  c,
  cpp,
  csharp,
  css,
  diff,
  dockerfile,
  go,
  ini,
  java,
  javascript,
  json,
  kotlin,
  makefile,
  markdown,
  php,
  python,
  ruby,
  rust,
  sql,
  swift,
  typescript,
  xml,
  yaml,
};
const MAX_LENGTH = 50_000;
const ENTITIES: Record<string, string> = {
  "&amp;": "&",
  "&lt;": "<",
  "&gt;": ">",
  "&quot;": '"',
  "&#x27;": "'",
  "&#39;": "'",
  "&nbsp;": " ",
};

const ROLES: Record<string, TextRole> = {
  addition: "good",
  attr: "accent",
  built_in: "accent",
  comment: "dim",
  deletion: "bad",
  keyword: "keyword",
  literal: "number",
  meta: "dim",
  name: "keyword",
  number: "number",
  regexp: "string",
  section: "bold",
  string: "string",
  title: "accent",
  type: "accent",
};

const highlighter = lazy(() => {
  for (const [name, language] of Object.entries(LANGUAGES)) hljs.registerLanguage(name, language);
  hljs.registerAliases(["shell", "console"], { languageName: "bash" });
  return hljs;
});

export function decodeEntities(text: string): string {
  return text.replaceAll(/&[#\w]+;/g, (entity) => ENTITIES[entity] ?? entity);
}

/** Code in a language that we do not know stays as it is. */
export function highlight(code: string, language: string, theme: Theme): string {
  if (language === "" || code.length > MAX_LENGTH || !highlighter().getLanguage(language)) return code;
  const html = highlighter().highlight(code, { language, ignoreIllegals: true }).value;
  // The shell's built-ins stay plain, since the grammar also finds them among arguments, as in `npm test`.
  const open: (TextRole | undefined)[] = [];
  return html.replaceAll(/<span class="(?:hljs-)?(\w+)[^>]*>|<\/span>|([^<]+)/g, (_, scope?: string, text?: string) => {
    if (text !== undefined) {
      const role = open.at(-1);
      return role ? theme[role](decodeEntities(text)) : decodeEntities(text);
    }
    if (scope === undefined) open.pop();
    else
      open.push(
        scope === "subst" || (scope === "built_in" && language === "bash") ? undefined : (ROLES[scope] ?? open.at(-1)),
      );
    return "";
  });
}
