// This build of the SDK reads no variables and brings no Google sign-in with it.
export { GoogleGenAI } from "@google/genai/web";
