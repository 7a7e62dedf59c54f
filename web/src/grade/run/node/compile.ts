// Turns a CommonJS file or an ES module into one function for the worker to call. Line numbers do not change.
import { instrument } from "@recorders/instrument.mjs";
import { type Comment, type ImportDeclaration, type Options, type Program, parse } from "acorn";
import { recursive, simple as walk } from "acorn-walk";
import { BuildError, LacksError, type Mode } from "../runtime";

export interface Compiled extends Mode {
  file: string;
  /** An expression: a function of the host (`import`, `require` and `meta`) that returns the program's function. */
  code: string;
  isModule: boolean;
}

interface Edit {
  start: number;
  end: number;
  text: string;
}

type ParseError = SyntaxError & { pos: number; loc: { line: number; column: number } };

const host = "__mayfly";

export function compile(file: string, text: string, mode: Mode): Compiled {
  const source = instrumented(file, text.replace(/^\uFEFF/, "").replace(/^#!/, "//"), mode);
  const comments: Comment[] = [];
  const tree = parseAsNodeDoes(file, source, comments);
  const isModule = tree.sourceType === "module";
  const edits: Edit[] = [];
  const imports: string[] = [];
  const replace = (start: number, end: number, text: string): void => void edits.push({ start, end, text });

  walk(tree, {
    ImportDeclaration(node) {
      imports.push(bindImports(node));
      replace(node.start, node.end, ";");
    },
    ImportExpression: (node) => replace(node.start, node.start + "import".length, `${host}.import`),
    MetaProperty: (node) => node.meta.name === "import" && replace(node.start, node.end, `${host}.meta`),
    // Nothing imports the program, so its exports are plain declarations.
    ExportAllDeclaration: (node) => replace(node.start, node.end, ";"),
    ExportNamedDeclaration: (node) => replace(node.start, node.declaration?.start ?? node.end, ";"),
    ExportDefaultDeclaration({ start, end, declaration }) {
      if (declaration.type.endsWith("Declaration") && "id" in declaration && declaration.id) {
        replace(start, declaration.start, ";");
      } else {
        replace(start, source.indexOf("default", start) + "default".length, `;${host}.default =`);
        replace(end, end, ";");
      }
    },
  });

  let head = "function (exports, require, module, __filename, __dirname) {";
  if (isModule) head = `${mode.driven ? "" : "async "}function () { "use strict"; ${imports.join("")}`;
  if (mode.driven) {
    refuseTopLevelAwait(tree);
    head += exposeNames(tree);
    // The driver reads a function's parameters from its text, where a comment could mislead it.
    const isKept = ({ start }: Comment): boolean => !edits.some((edit) => edit.start <= start && start < edit.end);
    for (const { start, end } of comments.filter(isKept)) replace(start, end, " ");
  }
  return { ...mode, file, code: `(${host}) => ${head}${apply(edits, source)}\n}`, isModule };
}

/** A cache need export nothing, so its driver is given a way to read each name that the file declares. */
function exposeNames({ body }: Program): string {
  const names = body.flatMap((statement) => {
    const node = "declaration" in statement ? statement.declaration : statement;
    if (node?.type === "VariableDeclaration") return node.declarations.map(({ id }) => id);
    return node?.type === "ClassDeclaration" || node?.type === "FunctionDeclaration" ? (node.id ?? []) : [];
  });
  const readers = names.flatMap((id) => (id.type === "Identifier" ? `${id.name}: () => ${id.name}` : []));
  return `globalThis.mayflyNames = {${readers}};`;
}

/** A driver loads a cache in one go, in the terminal too. */
function refuseTopLevelAwait(tree: Program): void {
  const refuse = (): never => {
    throw new LacksError({ what: "await outside any function, in a cache's file" });
  };
  recursive(tree, undefined, {
    Function: () => undefined,
    AwaitExpression: refuse,
    ForOfStatement: (node, state, visit) => (node.await ? refuse() : visit(node.body, state)),
  });
}

function instrumented(file: string, source: string, { recording }: Mode): string {
  if (recording === "nothing") return source;
  return instrument(source, parseAsNodeDoes(file, source), (line) => ({ file, line }), recording === "variables");
}

/** Node takes a file for CommonJS unless it parses only as a module. */
function parseAsNodeDoes(file: string, source: string, comments: Comment[] = []): Program {
  const errors: ParseError[] = [];
  for (const sourceType of ["commonjs", "module"] satisfies Options["sourceType"][]) {
    try {
      comments.length = 0;
      return parse(source, { ecmaVersion: "latest", sourceType, locations: true, onComment: comments });
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      errors.push(error as ParseError);
    }
  }
  // The parse that got further is the one that the author meant.
  const { loc, message } = errors.reduce((best, error) => (error.pos > best.pos ? error : best));
  throw syntaxError(file, source, loc, message);
}

/** Words a parser's message as Node does. */
export function syntaxError(file: string, source: string, loc: ParseError["loc"], message: string): BuildError {
  const line = source.split(/\r\n|[\r\n\u2028\u2029]/)[loc.line - 1] ?? "";
  const caret = `${line.slice(0, loc.column).replace(/[^\t]/g, " ")}^`;
  return new BuildError(
    `${file}:${loc.line}\n${line}\n${caret}\n\nSyntaxError: ${message.replace(/ \(\d+:\d+\)$/, "")}`,
  );
}

function bindImports({ source, specifiers }: ImportDeclaration): string {
  const module = `${host}.require(${JSON.stringify(source.value)})`;
  const bindings = specifiers.map((specifier) => {
    const local = `const ${specifier.local.name} =`;
    if (specifier.type === "ImportNamespaceSpecifier") return `${local} ${host}.namespace(${module});`;
    if (specifier.type === "ImportDefaultSpecifier") return `${local} ${module};`;
    const { imported } = specifier;
    const name = imported.type === "Identifier" ? imported.name : imported.value;
    return `${local} ${host}.namespace(${module})[${JSON.stringify(name)}];`;
  });
  return `${module};${bindings.join("")}`;
}

function apply(edits: Edit[], source: string): string {
  let result = "";
  let done = 0;
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += source.slice(done, start) + text + source.slice(start, end).replace(/[^\n]/g, "");
    done = end;
  }
  return result + source.slice(done);
}
