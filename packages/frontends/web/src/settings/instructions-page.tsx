import type { ReactNode } from "react";
import { Section } from "../ui/section.tsx";
import { FileEditors } from "./file-editor.tsx";

export function InstructionsPage({ cwd }: { cwd: string }): ReactNode {
  return (
    <Section title="Instructions" text="The model reads these in every thread. A line @path includes another file.">
      <FileEditors cwd={cwd} kind="instructions" placeholder="How to build and test, the conventions, the traps…" />
    </Section>
  );
}
