// Rewrites JavaScript so that it reports its lines and variables to the global __trace, a Recorder.
// Text is only inserted, and never a line end, so stack traces keep their line numbers.
//
// A page has no inspector, so a parser does this. The caller supplies the tree, from acorn with `locations`:
// the page has acorn from npm and Node has a copy inside, so Mayfly ships none.

/** @typedef {import("acorn").AnyNode} Node */
/** @typedef {(line: number, column: number) => {file: string, line: number} | undefined} Locate */
/**
 * What lies around a node.
 * @typedef {object} Context
 * @property {string} name That of the function.
 * @property {string} owner The name of the class.
 * @property {number} scope The number of the innermost scope that is reported, from 1.
 * @property {boolean} inLoop
 */

const loops = ["ForStatement", "ForInStatement", "ForOfStatement", "WhileStatement", "DoWhileStatement"];
const onlyDeclares = /^(Function|Class|Import|ExportAll)Declaration$|^(Empty|Block)Statement$/;

/**
 * @param {string} source
 * @param {import("acorn").Program} tree
 * @param {Locate} locate Gives the learner's own line for a position in the source, if there is one.
 * @param {boolean} variables
 * @returns {string}
 */
export function instrument(source, tree, locate, variables) {
  /** @type {{at: number, text: string}[]} */
  const insertions = [];
  /** @type {(at: number, text: string) => void} */
  const insert = (at, text) => void insertions.push({ at, text });

  /**
   * A place is passed as its JSON, so that instrumented code needs no table beside it.
   * @type {(node: Node, context: Context) => string | undefined}
   */
  const placeOf = (node, { name }) => {
    const found = node.loc && locate(node.loc.start.line, node.loc.start.column);
    return found ? JSON.stringify(JSON.stringify({ ...found, function: name })) : undefined;
  };
  /** @type {(node: Node, context: Context) => string} */
  const hit = (node, context) => {
    const place = placeOf(node, context);
    return place ? `__trace.hit(${place})` : "0";
  };

  let scopes = 0;

  /** @type {(statements: Node[], outer: Context, parameters?: string[]) => void} Parameters mark a function's body. */
  function visitStatements(statements, outer, parameters) {
    const context = { ...outer };
    // "use strict" counts only while nothing comes before it.
    const body = statements.filter((statement) => !("directive" in statement && statement.directive));
    const names = [...(parameters ?? []), ...body.flatMap((statement) => declaredBy(statement, true))];
    if (variables && body[0] && (parameters || names.length > 0) && !context.inLoop) {
      const shown = context.name.endsWith(".constructor") ? names.filter((name) => name === "this") : names;
      const readers = [...new Set(shown)].map((name) => `["${name.replace(/^exports\./, "")}",()=>${name}]`);
      const place = body.map((statement) => placeOf(statement, context)).find(Boolean);
      if (place) {
        context.scope = ++scopes;
        insert(body[0].start, `__trace.enter(${place},${context.scope},${outer.scope},[${readers}]);`);
      }
    }
    for (const statement of body) {
      if (runs(statement)) insert(statement.start, `${hit(statement, context)};`);
      visit(statement, context);
    }
  }

  /** @type {(body: Node, context: Context, first?: string) => void} */
  function visitBody(body, context, first = "") {
    insert(body.start, `{${first}${runs(body) ? `${hit(body, context)};` : ""}`);
    visit(body, context);
    insert(body.end, "}");
  }

  /** @type {(node: import("acorn").Function & Node, outer: Context, parent?: Node) => void} */
  function visitFunction(node, outer, parent) {
    const context = { ...outer, name: nameOf(node, parent, outer) };
    for (const parameter of node.params) visit(parameter, context, node);
    if (node.body.type === "BlockStatement") {
      const receiver = parent?.type === "MethodDefinition" ? ["this"] : [];
      visitStatements(node.body.body, context, [...receiver, ...node.params.flatMap(boundBy)]);
      return;
    }
    insert(node.body.start, `(${hit(node.body, context)},`);
    visit(node.body, context, node);
    insert(node.body.end, ")");
  }

  /** @type {(node: Node, context: Context, parent?: Node) => void} */
  function visit(node, context, parent) {
    switch (node.type) {
      case "Program":
      case "BlockStatement":
      case "StaticBlock":
        visitStatements(node.body, context);
        return;
      case "SwitchCase":
        if (node.consequent[0]) insert(node.consequent[0].start, `${hit(node, context)};`);
        visitStatements(node.consequent, context);
        return;
      case "IfStatement":
        visit(node.test, context);
        visitBody(node.consequent, context);
        if (node.alternate) visitBody(node.alternate, context);
        return;
      case "FunctionDeclaration":
      case "FunctionExpression":
      case "ArrowFunctionExpression":
        visitFunction(node, context, parent);
        return;
      case "ClassDeclaration":
      case "ClassExpression":
        if (variables) insert(node.body.start + 1, revealPrivateFields(node.body));
        visit(node.body, { ...context, owner: nameOf(node, parent, context) });
        return;
    }
    for (const child of childrenOf(node)) {
      const repeats = loops.includes(node.type) && "body" in node && child === node.body;
      if (repeats) visitBody(child, { ...context, inLoop: true }, `${hit(node, context)};`);
      else visit(child, context, node);
    }
  }

  visit(tree, { name: "", owner: "", scope: 0, inLoop: false });
  let result = "";
  let done = 0;
  for (const { at, text } of insertions.sort((a, b) => a.at - b.at)) {
    result += source.slice(done, at) + text;
    done = at;
  }
  return result + source.slice(done);
}

/** @type {(node: Node) => Node[]} */
function childrenOf(node) {
  return [...new Set(Object.values(node).flat())].filter((child) => typeof child?.type === "string");
}

/** @type {(statement: Node) => boolean} */
function runs(statement) {
  if (statement.type === "ExportNamedDeclaration" || statement.type === "ExportDefaultDeclaration") {
    return statement.declaration ? runs(statement.declaration) : false;
  }
  return !onlyDeclares.test(statement.type);
}

/**
 * Lists the names that a statement adds to its block. From a block within it, only `var` gets out.
 * @type {(node: Node, direct: boolean) => string[]}
 */
function declaredBy(node, direct) {
  if (node.type === "VariableDeclaration") {
    const declarations = direct || node.kind === "var" ? node.declarations : [];
    return declarations.flatMap(({ id, init }) => (init && isRequired(init) ? [] : boundBy(id)));
  }
  if (node.type === "ExpressionStatement") return direct ? exportedBy(node.expression) : [];
  if (node.type === "ClassDeclaration") return direct && node.id ? [node.id.name] : [];
  if (node.type === "ExportNamedDeclaration") return node.declaration ? declaredBy(node.declaration, direct) : [];
  return /Statement$/.test(node.type) ? childrenOf(node).flatMap((child) => declaredBy(child, false)) : [];
}

/**
 * Tells a module, or a part of one. TypeScript wraps the call in a helper of its own.
 * @type {(value: Node) => boolean}
 */
function isRequired(value) {
  if (value.type === "MemberExpression") return isRequired(value.object);
  return value.type === "CallExpression" && /^(require$|__import|__toESM)/.test(spell(value.callee));
}

/**
 * What CommonJS exports may have no other name, as with TypeScript's `export const`.
 * @type {(expression: Node) => string[]}
 */
function exportedBy(expression) {
  const target = expression.type === "AssignmentExpression" ? expression.left : undefined;
  if (target?.type !== "MemberExpression" || target.computed || target.object.type !== "Identifier") return [];
  const name = `${target.object.name}.${spell(target.property)}`;
  return /^exports\.|^module\.exports$/.test(name) ? [name] : [];
}

/** @type {(pattern: Node) => string[]} */
function boundBy(pattern) {
  if (pattern.type === "Identifier") return [pattern.name];
  if (pattern.type === "AssignmentPattern") return boundBy(pattern.left);
  if (pattern.type === "Property") return boundBy(pattern.value);
  return childrenOf(pattern).flatMap(boundBy);
}

/**
 * Only code inside a class can read its #fields.
 * @type {(body: import("acorn").ClassBody) => string}
 */
function revealPrivateFields({ body }) {
  const readers = body.flatMap((member) =>
    member.type === "PropertyDefinition" && member.key.type === "PrivateIdentifier"
      ? [`["#${member.key.name}",(o)=>o.#${member.key.name}]`]
      : [],
  );
  return readers.length > 0 ? `static{__trace.reveal(this,[${readers}])}` : "";
}

/** @type {(node: Node, parent: Node | undefined, context: Context) => string} */
function nameOf(node, parent, context) {
  if ("id" in node && node.id) return spell(node.id);
  switch (parent?.type) {
    case "MethodDefinition":
    case "PropertyDefinition":
      return `${context.owner}.${spell(parent.key)}`;
    case "Property":
      return spell(parent.key);
    case "VariableDeclarator":
      return spell(parent.id);
    case "AssignmentExpression":
      return spell(parent.left);
    case "CallExpression": {
      const [event] = parent.arguments;
      if (event?.type === "Literal" && typeof event.value === "string") return `the "${event.value}" handler`;
    }
  }
  return context.name || "a function with no name";
}

/** @type {(node: Node) => string} */
function spell(node) {
  if (node.type === "MemberExpression") return spell(node.property);
  if (node.type === "Literal") return String(node.value);
  if (node.type === "PrivateIdentifier") return `#${node.name}`;
  return node.type === "Identifier" ? node.name : "?";
}
