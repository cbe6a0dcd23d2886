import type { ChatWith } from "../chat-context.ts";
import { wrap } from "../text/layout.ts";
import { insidePanel } from "../text/panel.ts";
import type { RenderContext } from "../text/theme.ts";

/** For the title, the choices and the hint. */
const DIALOG_ROWS = 16;

/** Text that the user has to judge. If it is too tall for a dialog it goes into the scrollback, so that none is hidden. */
export function reviewBody(
  chat: ChatWith<"terminal" | "renderContext" | "show">,
  text: string,
): (renderContext: RenderContext) => string[] {
  const whole = ({ width }: RenderContext): string[] => wrap(text, width);
  if (whole(insidePanel(chat.renderContext)).length <= chat.terminal.rows - DIALOG_ROWS) return whole;
  chat.show(whole);
  return ({ width }) => wrap("Read it above, and scroll up for its start.", width);
}
