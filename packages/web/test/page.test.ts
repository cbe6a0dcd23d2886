// One file, so that all its tests share one browser.
import { describe } from "vitest";
import { chatTests } from "./page/chat.ts";
import { paneTests } from "./page/panes.ts";
import { settingsTests } from "./page/settings.ts";
import { sharingTests } from "./page/sharing.ts";

describe("chat", { timeout: 60_000 }, chatTests);
describe("sharing", { timeout: 60_000 }, sharingTests);
describe("panes", { timeout: 60_000 }, paneTests);
describe("settings", { timeout: 60_000 }, settingsTests);
