/** How the command line asks for config to be read. It holds for the whole life of a server. */
export interface ConfigFlags {
  /** Each is `dotted.key=value`, as given to `-c`. */
  overrides?: string[];
  profile?: string;
  /** Fail on a key that has no effect, instead of warning. */
  strict?: boolean;
  ignoreUserConfig?: boolean;
  ignoreRules?: boolean;
  /** In place of the administrator's file. Only a program that embeds the server can set it. */
  requirementsFile?: string;
  /** Values for `[features]` that count where no layer has one. A client may change these. */
  featureDefaults?: Record<string, boolean>;
}
