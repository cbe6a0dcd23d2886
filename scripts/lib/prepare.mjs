// npm runs this for `npm pack` and for an install from Git. pnpm runs it too, from inside the set-up.
import { build, checkNode, installPackages } from "./setup.mjs";

if (!process.env.npm_config_user_agent?.startsWith("pnpm/")) {
  checkNode();
  installPackages();
  build();
}
