/** A part of the prompt that is sent again whenever its text changes. */
export interface ContextSection {
  role: "developer" | "user";
  text: string;
  /** Said in place of `text` where an earlier version was said. */
  update?: string;
  /** How every version of this section begins. */
  marker: string;
  /** True for a default, which is sent only to replace an earlier version. */
  isDefault?: boolean;
}
