import { useEffect, useEffectEvent } from "react";

/** Takes the files that are dropped anywhere on the page. The browser would leave the page to show them. */
export function useFileDrop(onFiles: (files: FileList) => void): void {
  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") onFiles(event.dataTransfer.files);
  });
  useEffect(() => {
    const unmounted = new AbortController();
    for (const type of ["dragover", "drop"] as const)
      addEventListener(type, (event) => onDrag(event), { signal: unmounted.signal });
    return () => unmounted.abort();
  }, []);
}
