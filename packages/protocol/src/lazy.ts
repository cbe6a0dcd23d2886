import type * as z from "zod";

/**
 * Builds a value on first use and keeps it. Every schema is declared this way: building them all at import time
 * would cost more than the rest of start-up.
 */
export function lazy<T>(build: () => T): () => T {
  let built: { value: T } | undefined;
  return () => {
    built ??= { value: build() };
    return built.value;
  };
}

export type LazySchema<T = unknown> = () => z.ZodType<T>;

/** The type that a lazy schema yields. */
export type Infer<Schema extends LazySchema> = z.output<ReturnType<Schema>>;

/** The type that a lazy schema accepts, before defaults are filled in. */
export type InferInput<Schema extends LazySchema> = z.input<ReturnType<Schema>>;
