/** The build and the test runner both load a Markdown file as its text. */
declare module "*.md" {
  const text: string;
  export default text;
}
