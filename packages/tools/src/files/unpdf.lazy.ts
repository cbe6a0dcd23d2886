export { getDocumentProxy } from "unpdf";
