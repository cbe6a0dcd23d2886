import { useEffect } from "react";
import * as z from "zod";
import { useQuery } from "../connection/use-query.ts";
import { savedStore } from "../state/saved.ts";
import type { Store } from "../state/store.ts";
import type { Choices } from "./choices.ts";

/** The provider of a new thread in `cwd`. Undefined until that is known, and without a folder. */
export function useDefaultProvider(cwd: string | null): string | undefined {
  const { data } = useQuery("config/effective/read", cwd === null ? null : { cwd, keys: ["model_provider"] });
  return z.string().safeParse(data?.settings.model_provider?.value).data;
}

/** A model that was picked for a draft gives way to a provider that the user chooses afterwards. */
export function useLatestProviderChoice(draft: Store<Choices>, cwd: string | null): void {
  const provider = useDefaultProvider(cwd);
  useEffect(() => {
    if (provider === undefined) return;
    const lastSeen = savedStore(`provider.${cwd}`, z.string, "");
    const earlier = lastSeen.get() || draft.get().modelProvider;
    if (earlier !== undefined && earlier !== provider)
      draft.update((choices) => ({ ...choices, model: undefined, modelProvider: undefined, effort: undefined }));
    lastSeen.set(provider);
  }, [draft, cwd, provider]);
}
