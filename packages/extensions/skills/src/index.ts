export { skillsOfPlugin } from "./discover.ts";
export { addSkills, catalogSkills, removeSkill } from "./install.ts";
export { expandPrompt, findPrompts, promptsOfPlugin } from "./prompts.ts";
export { PromptCalls } from "./prompt-calls.ts";
export { Skills } from "./skills.ts";
export { isEnabled, switchSkill } from "./switches.ts";
export { readFields, splitFrontMatter } from "./front-matter.ts";
