import type { TeamTask } from "@codex/protocol";
import { type ReactNode, useLayoutEffect, useState } from "react";
import { Badge, toneOf } from "../ui/status.tsx";

const NODE = { leastWidth: 104, mostWidth: 156, height: 76 };
const GAP = { x: 14, y: 40 };

interface Node {
  task: TeamTask;
  x: number;
  y: number;
  width: number;
}

/** Each task lies below all that it depends on. The server has refused cycles. */
function inRows(tasks: TeamTask[], columns: number): TeamTask[][] {
  const rows: TeamTask[][] = [];
  let left = tasks;
  while (left.length > 0) {
    const waiting = new Set(left.map(({ title }) => title));
    const ready = left.filter(({ dependencies }) => !dependencies.some((title) => waiting.has(title)));
    const row = (ready.length > 0 ? ready : left).slice(0, columns);
    rows.push(row);
    left = left.filter((task) => !row.includes(task));
  }
  return rows;
}

/** To fit the `room`, the boxes get narrower, and then some move down a row. */
function layOut(tasks: TeamTask[], room: number): { nodes: Node[]; width: number; height: number } {
  const rows = inRows(tasks, Math.max(1, Math.floor((room + GAP.x) / (NODE.leastWidth + GAP.x))));
  const widest = Math.max(...rows.map((row) => row.length));
  const width = Math.min(NODE.mostWidth, Math.floor((room + GAP.x) / widest) - GAP.x);
  const step = { x: width + GAP.x, y: NODE.height + GAP.y };
  const nodes = rows.flatMap((row, depth) =>
    row.map((task, index) => ({ task, width, x: (index + (widest - row.length) / 2) * step.x, y: depth * step.y })),
  );
  return { nodes, width: widest * step.x - GAP.x, height: rows.length * step.y - GAP.y };
}

function edgePath(from: Node, to: Node): string {
  const [startX, endX] = [from.x + from.width / 2, to.x + to.width / 2];
  const startY = from.y + NODE.height;
  const middle = (startY + to.y) / 2;
  return `M${startX},${startY} C${startX},${middle} ${endX},${middle} ${endX},${to.y}`;
}

/** The width inside the element that gets the returned ref. */
function useRoom(): [room: number, ref: (frame: HTMLElement | null) => void] {
  const [frame, setFrame] = useState<HTMLElement | null>(null);
  const [room, setRoom] = useState(NODE.mostWidth);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setRoom(entry?.contentRect.width || NODE.mostWidth));
    if (frame) observer.observe(frame);
    return () => observer.disconnect();
  }, [frame]);
  return [room, setFrame];
}

interface TaskGraphProps {
  tasks: TeamTask[];
  chosen: TeamTask | undefined;
  onChoose: (title: string) => void;
}

export function TaskGraph({ tasks, chosen, onChoose }: TaskGraphProps): ReactNode {
  const [room, frameRef] = useRoom();
  const { nodes, width, height } = layOut(tasks, room);
  const edges = nodes.flatMap((to) =>
    nodes.filter(({ task }) => to.task.dependencies.includes(task.title)).map((from) => ({ from, to })),
  );
  return (
    <div className="graph-frame card" ref={frameRef}>
      <div className="graph" role="group" aria-label="Tasks" style={{ width, height }}>
        <svg width={width} height={height} aria-hidden>
          {edges.map(({ from, to }, index) => (
            <path key={index} d={edgePath(from, to)} data-done={from.task.status === "done"} />
          ))}
        </svg>
        {nodes.map(({ task, x, y, width: boxWidth }) => (
          <button
            key={task.title}
            className="task"
            data-tone={toneOf(task.status)}
            aria-pressed={task === chosen}
            style={{ left: x, top: y, width: boxWidth, height: NODE.height }}
            title={task.title}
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
