import { join } from "node:path";
import { test } from "vitest";
import { startSample } from "./sample.ts";

test("draws docs/images/web.png", async (context) => {
  const { open, threadId } = await startSample(context, { viewport: { width: 1440, height: 1000 } });
  const tab = await open(`#/thread/${threadId}/changes`);
  await tab.click("Comment on line 6");
  await tab.page.keyboard.type("Should a quantity of 0 be refused?");
  await tab.shows("Send 1 comment");
  await tab.page.screenshot({ path: join(import.meta.dirname, "../../../../../docs/images/web.png") });
});
