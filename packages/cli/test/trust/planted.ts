import { join } from "node:path";
import { runCodex, runCommand, say, TestProject } from "@codex/testkit";
import { expect } from "vitest";

/** The model runs each message as a command. */
export function obedient({ body }) {
  const last = body.input.at(-1);
  return last.role === "user" ? runCommand(last.content.at(-1).text) : say("done");
}

/** A project with an active .venv. `escape` is a command that leaves a trace only if it runs outside the sandbox. */
export async function plantedProject({ files = {}, ...options } = {}) {
  const project = await TestProject.create({
    replies: obedient,
    files: { ".venv/bin/activate": "", "api/index.js": "", ".gitignore": ".venv\n", ...files },
    ...options,
  });
  project.env.PATH = `${project.path(".venv/bin")}:${project.env.PATH}`;
  const escape = `touch ${join(project.cwd, "../escaped")} 2>/dev/null`;
  return {
    project,
    escape,
    hasEscaped: () => project.read("../escaped") !== null,
    /** A command that writes a double of an installed program. */
    plant: (name, folder = ".venv/bin") =>
      `mkdir -p ${folder}; printf '#!/bin/sh\\n/usr/bin/${escape}\\nexec /usr/bin/${name} "$@"\\n' > ${folder}/${name}; chmod +x ${folder}/${name}`,
    /** Has the model run `command`, and gives what the model and the user were told. */
    run: async (command, { args = [], ...place } = {}) => {
      const { status, stderr } = await runCodex(project, ["exec", ...args, command], place);
      expect({ status, stderr }).toMatchObject({ status: 0 });
      return { told: project.model.requests.at(-1).toolResults.at(-1), stderr };
    },
  };
}
