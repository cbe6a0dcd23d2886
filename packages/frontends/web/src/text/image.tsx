import { ImageOff } from "lucide-react";
import type { ReactNode } from "react";
import { useQuery } from "../connection/use-query.ts";
import { Link } from "./link.tsx";

export const IMAGE_DATA = /^data:image\/(png|jpeg|gif|webp);base64,/;

/** Shows only an image that comes as data. To load an address would tell its host what the model put in it. */
export function SafeImage({ url, alt }: { url: string | undefined; alt: string }): ReactNode {
  if (url && IMAGE_DATA.test(url)) return <img className="picture" src={url} alt={alt} />;
  return (
    <span className="blocked-image">
      <ImageOff /> <Link href={url}>{alt} (not loaded)</Link>
    </span>
  );
}

/** An image file on the server's machine. A browser tells the format from the bytes, whichever type is named. */
export function FileImage({ path }: { path: string }): ReactNode {
  const { data, error } = useQuery("fs/readFile", { path }, { isCostly: true });
  if (!data && error === null) return null;
  return <SafeImage url={data && `data:image/png;base64,${data.dataBase64}`} alt={path} />;
}
