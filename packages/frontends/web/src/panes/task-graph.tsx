import type { TeamTask } from "@codex/protocol";
import type { ReactNode } from "react";
import { Badge, toneOf } from "../ui/status.tsx";

const NODE = { width: 156, height: 76 };
const GAP = { x: 14, y: 40 };

interface Node {
  task: TeamTask;
  x: number;
  y: number;
}

/** Each task lies one row below the lowest that it depends on. The server has refused cycles. */
function layOut(tasks: TeamTask[]): { nodes: Node[]; width: number; height: number } {
  const rows: TeamTask[][] = [];
  let left = tasks;
  while (left.length > 0) {
    const waiting = new Set(left.map(({ title }) => title));
    const ready = left.filter(({ dependencies }) => !dependencies.some((title) => waiting.has(title)));
    const row = ready.length > 0 ? ready : left;
    rows.push(row);
    left = left.filter((task) => !row.includes(task));
  }
  const step = { x: NODE.width + GAP.x, y: NODE.height + GAP.y };
  const widest = Math.max(...rows.map((row) => row.length));
  const nodes = rows.flatMap((row, depth) =>
    row.map((task, index) => ({ task, x: (index + (widest - row.length) / 2) * step.x, y: depth * step.y })),
  );
  return { nodes, width: widest * step.x - GAP.x, height: rows.length * step.y - GAP.y };
}

function edgePath(from: Node, to: Node): string {
  const [startX, endX] = [from.x + NODE.width / 2, to.x + NODE.width / 2];
  const startY = from.y + NODE.height;
  const middle = (startY + to.y) / 2;
  return `M${startX},${startY} C${startX},${middle} ${endX},${middle} ${endX},${to.y}`;
}

interface TaskGraphProps {
  tasks: TeamTask[];
  chosen: TeamTask | undefined;
  onChoose: (title: string) => void;
}

export function TaskGraph({ tasks, chosen, onChoose }: TaskGraphProps): ReactNode {
  const { nodes, width, height } = layOut(tasks);
  const edges = nodes.flatMap((to) =>
    nodes.filter(({ task }) => to.task.dependencies.includes(task.title)).map((from) => ({ from, to })),
  );
  return (
    <div className="graph-frame card">
      <div className="graph" role="group" aria-label="Tasks" style={{ width, height }}>
        <svg width={width} height={height} aria-hidden>
          {edges.map(({ from, to }, index) => (
            <path key={index} d={edgePath(from, to)} data-done={from.task.status === "done"} />
          ))}
        </svg>
        {nodes.map(({ task, x, y }) => (
          <button
            key={task.title}
            className="task"
            data-tone={toneOf(task.status)}
            aria-pressed={task === chosen}
            style={{ left: x, top: y, ...NODE }}
            onClick={() => onChoose(task.title)}
          >
            <strong>{task.title}</strong>
            <span className="row">
              <Badge>{task.status}</Badge>
              {task.round > 1 && <small>round {task.round}</small>}
            </span>
          </button>
        ))}
      </div>
    </div>
  );
}
