export { findSkills, type SkillSearch } from "./discover.ts";
export { isEnabled, type SkillSelector, switchSkill } from "./switches.ts";
