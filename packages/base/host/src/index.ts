export * from "./files/pipe-retry.ts";
export * from "./files/regular-file.ts";
export * from "./http/request.ts";
export * from "./http/route.ts";
