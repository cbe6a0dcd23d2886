import { execCommandTool, writeStdinTool } from "./commands/command-tools.ts";
import type { CommandSessions } from "./commands/sessions.ts";
import { applyPatchTool, editFileTool, writeFileTool } from "./files/edit-tools.ts";
import { grepFilesTool } from "./files/grep-files.ts";
import { listDirTool } from "./files/list-dir.ts";
import { readFileTool } from "./files/read-file.ts";
import { viewImageTool } from "./files/view-image.ts";
import type { Tool } from "./tool.ts";
import { updatePlanTool } from "./update-plan.ts";
import { webFetchTool } from "./web/web-fetch.ts";

export function builtinTools(sessions: CommandSessions): Tool[] {
  return [
    execCommandTool(sessions),
    writeStdinTool(sessions),
    applyPatchTool,
    viewImageTool,
    updatePlanTool,
    readFileTool,
    writeFileTool,
    editFileTool,
    listDirTool,
    grepFilesTool,
    webFetchTool(sessions.sandbox),
  ];
}
