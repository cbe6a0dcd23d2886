import { createContext, useContext } from "react";
import type { RenderContext } from "../text/theme.ts";

/** How this frame is drawn, and the terminal's height. */
export type Viewport = RenderContext & { rows: number };

export const ViewportContext = createContext<Viewport | null>(null);

export function useViewport(): Viewport {
  const viewport = useContext(ViewportContext);
  if (!viewport) throw new Error("A view was drawn outside ViewportContext.");
  return viewport;
}
