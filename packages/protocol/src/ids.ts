import { v7 } from "uuid";

/** A UUID that sorts by the time at which it was made, and after those that this process made before. */
export function newId(): string {
  return v7();
}

export function isUuid(text: string): boolean {
  return /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text);
}
