import { Unplug } from "lucide-react";
import type { ReactNode } from "react";
import type { Connection } from "../connection/connection.ts";

const MESSAGES = {
  lost: "The connection is lost. Trying again; your draft is kept.",
  refused: "The server was started again, with a new token. Open the address that it printed; your draft is kept.",
};

export function ConnectionBanner({ status }: Pick<Connection, "status">): ReactNode {
  if (status !== "lost" && status !== "refused") return null;
  return (
    <div className="banner" role="alert">
      <Unplug />
      {MESSAGES[status]}
    </div>
  );
}
