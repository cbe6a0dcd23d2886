import { Brain, ChartColumn, ChartNoAxesGantt, FileDiff, type LucideIcon, Target, Users } from "lucide-react";
import type { ComponentType } from "react";
import { ChangesPane } from "../review/changes-pane.tsx";
import type { Pane } from "../shell/route.ts";
import type { ThreadView } from "../thread/session.ts";
import { GoalsPane } from "./goals-pane.tsx";
import { MemoryPane } from "./memory-pane.tsx";
import { TeamPane } from "./team-pane.tsx";
import { TimelinePane } from "./timeline-pane.tsx";
import { UsagePane } from "./usage-pane.tsx";

interface PaneView {
  title: string;
  /** The slash command that shows it, named as in the terminal. */
  command: string;
  icon: LucideIcon;
  Content: ComponentType<{ thread: ThreadView }>;
}

export const PANE_VIEWS: Record<Pane, PaneView> = {
  changes: { title: "Changes", command: "diff", icon: FileDiff, Content: ChangesPane },
  team: { title: "Team", command: "agents", icon: Users, Content: TeamPane },
  goals: { title: "Goals", command: "goals", icon: Target, Content: GoalsPane },
  timeline: { title: "Timeline", command: "trajectory", icon: ChartNoAxesGantt, Content: TimelinePane },
  memory: { title: "Memory", command: "memory", icon: Brain, Content: MemoryPane },
  usage: { title: "Usage", command: "context", icon: ChartColumn, Content: UsagePane },
};
