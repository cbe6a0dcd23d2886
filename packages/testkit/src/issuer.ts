// A real OpenID Connect server, and a user who fills in its pages.
import { setTimeout as sleep } from "node:timers/promises";
import type { Configuration, KoaContextWithOIDC, default as Provider } from "oidc-provider";
import { onTestFinished, vi } from "vitest";
import { serve } from "./raw-server.ts";

export interface Issuer {
  url: string;
  /** The line for a provider's table in config.toml. */
  config: string;
  refreshes: number;
  refreshDelayMs: number;
  accepts(header: string): Promise<boolean>;
}

/** The library is loaded late, since few tests need it. */
export async function startProvider(configuration: Configuration): Promise<{ provider: Provider; url: string }> {
  // It prints advice for production use.
  const spies = (["info", "warn"] as const).map((level) => vi.spyOn(console, level).mockImplementation(() => {}));
  onTestFinished(() => spies.forEach((spy) => spy.mockRestore()));
  const { default: OidcProvider } = await import("oidc-provider");
  const { server, url } = await serve();
  const provider = new OidcProvider(url, { cookies: { keys: ["test"] }, rotateRefreshToken: true, ...configuration });
  server.on("request", (request, response) => void provider.callback()(request, response));
  return { provider, url };
}

export async function startIssuer(): Promise<Issuer> {
  const { provider, url } = await startProvider({
    clients: [
      {
        client_id: "cli",
        application_type: "native",
        token_endpoint_auth_method: "none",
        redirect_uris: ["http://127.0.0.1/auth/callback"],
        grant_types: ["authorization_code", "refresh_token", "urn:ietf:params:oauth:grant-type:device_code"],
      },
    ],
    features: { deviceFlow: { enabled: true } },
    claims: { openid: ["sub"], email: ["email"] },
    conformIdTokenClaims: false,
    findAccount: (_, id) => ({ accountId: id, claims: () => ({ sub: id, email: `${id}@example.com` }) }),
  });
  const issuer: Issuer = {
    url,
    config: `oauth = { issuer = "${url}", client_id = "cli" }`,
    refreshes: 0,
    refreshDelayMs: 0,
    accepts: async (header) => Boolean(await provider.AccessToken.find(header.replace("Bearer ", ""))),
  };
  provider.use(async (context, next) => {
    await next();
    const { oidc } = context as Partial<KoaContextWithOIDC>;
    if (oidc?.route === "device_authorization") Object.assign(context.body as object, { interval: 0.2 });
    if (oidc?.params?.grant_type !== "refresh_token") return;
    issuer.refreshes += 1;
    await sleep(issuer.refreshDelayMs);
  });
  return issuer;
}

/** Follows redirects and submits each form, until a page has none. Returns that page. */
export async function actAsUser(start: string, { userCode = "", refuses = false } = {}): Promise<string> {
  const cookies = new Map<string, string>();
  let url = start;
  let body: URLSearchParams | undefined;
  for (let step = 0; step < 20; step++) {
    const headers = { cookie: [...cookies.values()].join("; ") };
    const response: Response = await fetch(url, { redirect: "manual", headers, ...(body && { method: "POST", body }) });
    for (const cookie of response.headers.getSetCookie())
      cookies.set(cookie.replace(/=.*/, ""), cookie.replace(/;.*/, ""));
    const page = await response.text();
    const location = response.headers.get("location");
    const action = /<form[^>]* action="([^"]+)"/.exec(page)?.[1];
    if (location) [url, body] = [new URL(location, url).href, undefined];
    else if (!action) return page;
    else if (refuses) url = `${url}/abort`;
    else {
      const hidden = page.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g);
      body = new URLSearchParams({ login: "user", password: "x", user_code: userCode });
      for (const [, name = "", value = ""] of hidden) body.set(name, value);
      url = new URL(action, url).href;
    }
  }
  throw new Error("The issuer's pages do not end.");
}
