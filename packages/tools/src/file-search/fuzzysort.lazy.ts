export { go, snapshot } from "fuzzysort";
