// One file, so that all its tests share one browser.
import { vi } from "vitest";
import { chatTests } from "./page/chat.ts";
import { paneTests } from "./page/panes.ts";
import { permissionTests } from "./page/permissions.ts";
import { settingsTests } from "./page/settings.ts";
import { sharingTests } from "./page/sharing.ts";

vi.setConfig({ testTimeout: 90_000 });

chatTests();
sharingTests();
paneTests();
settingsTests();
permissionTests();
