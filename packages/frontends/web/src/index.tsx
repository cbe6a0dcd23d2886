import { createRoot } from "react-dom/client";
import * as z from "zod";
import { stayConnected } from "./connection/connection.ts";
import { followChangesElsewhere } from "./connection/use-query.ts";
import { App } from "./shell/app.tsx";
import { followTheme } from "./shell/theme.ts";
import { clearSentDrafts } from "./thread/sent-drafts.ts";
import { ignoreStrayInput } from "./ui/stray-input.ts";
import "./styles/index.css";

// zod would compile its parsers with `new Function`, which the page's policy forbids.
z.config({ jitless: true });
followTheme();
ignoreStrayInput();
followChangesElsewhere();
void stayConnected();
void clearSentDrafts();
const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);
