import * as z from "zod";
import { type Infer, lazy } from "../lazy.ts";
import { type MessageSpec, type MethodSpec, ThreadRef } from "./spec.ts";

export const ServerPort = lazy(() =>
  z.object({
    port: z.number().describe("The port in the sandbox."),
    isListening: z.boolean().describe("False for a forwarded port whose server has ended."),
    isForwarded: z.boolean(),
    url: z.string().nullable().describe("Where the app-server's machine reaches it. Null until it is forwarded."),
  }),
);
export type ServerPort = Infer<typeof ServerPort>;

const PortRef = lazy(() => ThreadRef().extend({ port: z.int().min(1).max(65_535) }));

export const portMethods = {
  "thread/ports/list": {
    summary: "Lists the ports on which servers in a thread's sandbox listen.",
    extension: true,
    queue: "none",
    params: ThreadRef,
    result: lazy(() => z.object({ data: z.array(ServerPort()) })),
  },
  "thread/ports/forward": {
    summary: "Opens one of them on 127.0.0.1, with the same number if that is free, until the thread closes.",
    extension: true,
    queue: "none",
    params: PortRef,
    result: ServerPort,
  },
  "thread/ports/close": {
    summary: "Stops forwarding it. The server goes on running.",
    extension: true,
    queue: "none",
    params: PortRef,
    result: lazy(() => z.object({ closed: z.boolean() })),
  },
} satisfies Record<string, MethodSpec>;

export const portNotifications = {
  "thread/ports/changed": {
    summary: "A thread's ports have changed. `news` are those that listen for the first time, or were just forwarded.",
    extension: true,
    params: lazy(() => ThreadRef().extend({ ports: z.array(ServerPort()), news: z.array(ServerPort()) })),
  },
} satisfies Record<string, MessageSpec>;

/** `howToOpen` is the front end's own way to forward the port. */
export function serverPortText({ port, url }: ServerPort, howToOpen: string): string {
  return url === null
    ? `A server listens on port ${port} in the sandbox. ${howToOpen} opens it on this machine.`
    : `The server on port ${port} is at ${url}`;
}
