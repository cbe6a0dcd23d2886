// Finds the image that a provider refuses. A refused request costs nothing, so each guess is tried without the
// suspects, and the history loses them only once the provider has taken the rest.
import type { ModelError } from "@codex/models";
import { imageUrls, seenImageCount } from "../context/prunings.ts";
import type { StepContext } from "./context.ts";

const MAX_SINGLE_TRIALS = 8;
const TOO_MANY = /too many|number of images|(maximum of|at most|up to|more than) \d+ image/i;
const ABOUT_IMAGES = /image|\bvision|multimodal/i;
/** Groq and Z.ai refuse an image for a text model without using the word. */
const TEXT_ONLY = /content\W+(value )?must be a string|content\.type (is invalid|参数非法)/i;
const NO_VISION =
  /(not|n't|no) (support|accept)\w* (for )?(image|vision|multimodal)|only supported by|not a (multimodal|vision)|mmproj|no endpoints found that support image|unknown variant .?image_url/i;

type TrialContext = Pick<StepContext, "turn" | "history">;

function takesNoImages(reason: string): boolean {
  return NO_VISION.test(reason) || TEXT_ONLY.test(reason);
}

/** The sets of images to do without, the likeliest and smallest first. */
function guesses({ details }: ModelError, { history }: TrialContext): string[][] {
  const all = imageUrls(history.items);
  const reason = details.reason ?? "";
  if (takesNoImages(reason)) return [all];
  const allButNewest = [8, 4, 2, 1].map((kept) => all.slice(0, -kept));
  if (TOO_MANY.test(reason)) return [...allButNewest, all];
  // The provider has taken the older ones before, unless the thread has come from another.
  const unseen = all.slice(seenImageCount(history.items));
  const suspects = new Set([...(details.imageUrls ?? []), ...unseen, ...all.toReversed()]);
  const singles = [...suspects].slice(0, MAX_SINGLE_TRIALS).map((url) => [url]);
  return [
    ...singles,
    ...(unseen.length > 1 ? [unseen] : []),
    ...(all.length > Math.max(1, unseen.length) ? [all] : []),
  ];
}

export class ImageTrials {
  #guesses: string[][] | null = null;
  /** The images that refusals have pointed at. A provider names one bad image at a time. */
  readonly #named = new Set<string>();
  #cause = "";

  /** Sets up the next guess. False if the error is not about an image, or no guess is left. */
  tryWithout(error: ModelError, context: TrialContext): boolean {
    const { reason = "", imageUrls: named = [] } = error.details;
    if (!ABOUT_IMAGES.test(reason) && !TEXT_ONLY.test(reason)) return false;
    if (this.#guesses === null) this.#cause = error.message;
    this.#guesses ??= guesses(error, context).filter((urls) => urls.length > 0);
    const [culprit] = named.length === 1 && !TOO_MANY.test(reason) && !takesNoImages(reason) ? named : [];
    const next = culprit && !this.#named.has(culprit) ? [...this.#named.add(culprit)] : this.#guesses.shift();
    context.turn.omittedImages = new Set(next);
    return next !== undefined;
  }

  /** Call once the provider has taken a request. */
  confirm({ turn, history }: TrialContext): void {
    this.#guesses = null;
    this.#named.clear();
    if (turn.omittedImages.size === 0) return;
    const images = imageUrls(history.items).flatMap((url, position) => (turn.omittedImages.has(url) ? [position] : []));
    turn.omittedImages.clear();
    history.prune({ images });
    turn.channel.warn(
      `Going on without ${images.length === 1 ? "one image" : `${images.length} images`}. ${this.#cause}`,
    );
  }
}
