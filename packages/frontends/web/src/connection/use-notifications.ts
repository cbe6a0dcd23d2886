import type { Notification } from "@codex/protocol";
import { useEffect, useEffectEvent } from "react";
import { useStore } from "../state/store.ts";
import { connection } from "./connection.ts";

export function useNotifications(listener: (notification: Notification) => void): void {
  const { client } = useStore(connection);
  const receive = useEffectEvent(listener);
  useEffect(() => client?.onNotification((notification) => receive(notification)), [client]);
}
