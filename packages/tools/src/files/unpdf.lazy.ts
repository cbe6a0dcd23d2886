// unpdf is held at 1.4: the PDF.js of its newest releases needs Node 22.
export { getDocumentProxy } from "unpdf";
