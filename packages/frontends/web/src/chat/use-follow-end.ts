import { type ComponentProps, useLayoutEffect, useRef, useState } from "react";

const NEAR_END_PX = 40;

interface FollowEnd {
  follows: boolean;
  follow: () => void;
  stopFollowing: () => void;
  /** For the element that scrolls. Its first child holds the rows. */
  frameProps: ComponentProps<"div">;
}

/** Keeps a list at its end until the user scrolls away from it. */
export function useFollowEnd(): FollowEnd {
  const [frame, setFrame] = useState<HTMLDivElement | null>(null);
  const [follows, setFollows] = useState(true);
  const lastTop = useRef(0);
  /** A change of layout moves the list too, so only a scroll after the user's own input counts. */
  const isSteered = useRef(false);
  const steer = (): void => {
    isSteered.current = true;
  };

  useLayoutEffect(() => {
    if (!follows || !frame?.firstElementChild) return undefined;
    // Rows are measured after they are drawn, and grow as text streams in, so the end keeps moving.
    const observer = new ResizeObserver(() => frame.scrollTo({ top: frame.scrollHeight }));
    observer.observe(frame);
    observer.observe(frame.firstElementChild);
    return () => observer.disconnect();
  }, [follows, frame]);

  const onScroll = ({ scrollTop, scrollHeight, clientHeight }: HTMLElement): void => {
    const isAtEnd = scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
    const wentUp = scrollTop < lastTop.current;
    lastTop.current = scrollTop;
    if (isAtEnd && !wentUp) isSteered.current = false;
    if (isAtEnd || (wentUp && isSteered.current)) setFollows(isAtEnd);
  };

  return {
    follows,
    follow() {
      isSteered.current = false;
      setFollows(true);
    },
    stopFollowing: () => setFollows(false),
    frameProps: {
      ref: setFrame,
      onScroll: ({ currentTarget }) => onScroll(currentTarget),
      onWheel: steer,
      onPointerDown: steer,
      onKeyDown: steer,
    },
  };
}
