import { BookText, Bot, Cpu, type LucideIcon, Plug, Puzzle, Shield, Sparkles, Webhook } from "lucide-react";
import type { ComponentType } from "react";
import type { SettingsPage } from "../shell/route.ts";
import { HooksPage } from "./hooks-page.tsx";
import { InstructionsPage } from "./instructions-page.tsx";
import { McpPage } from "./mcp-page.tsx";
import { ModelsPage } from "./models-page.tsx";
import { PermissionsPage } from "./permissions-page.tsx";
import { PluginsPage } from "./plugins-page.tsx";
import { RolesPage } from "./roles-page.tsx";
import { SkillsPage } from "./skills-page.tsx";

interface PageView {
  title: string;
  icon: LucideIcon;
  Content: ComponentType<{ cwd: string }>;
}

export const SETTINGS_PAGES: Record<SettingsPage, PageView> = {
  models: { title: "Models", icon: Cpu, Content: ModelsPage },
  permissions: { title: "Permissions", icon: Shield, Content: PermissionsPage },
  mcp: { title: "MCP servers", icon: Plug, Content: McpPage },
  skills: { title: "Skills", icon: Sparkles, Content: SkillsPage },
  plugins: { title: "Plugins", icon: Puzzle, Content: PluginsPage },
  hooks: { title: "Hooks", icon: Webhook, Content: HooksPage },
  roles: { title: "Roles", icon: Bot, Content: RolesPage },
  instructions: { title: "Instructions", icon: BookText, Content: InstructionsPage },
};
