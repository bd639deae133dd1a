/**
 * An ESLint rule: a script uses nothing that the oldest browsers lack.
 *
 * It asks TypeScript what each object is. The published plugins go by names or by the object's own type, and so
 * miss what an element inherits, such as `checkVisibility`. Newer syntax is refused by `tsc`, through its target.
 */
import { demand, mdn } from "./oldest.js";

/** MDN's entries for a type, for the alternatives in it and for all that it inherits from. */
function entries(type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap(entries);
  const name = type.symbol?.name.replace(/^Readonly|Constructor$/, "");
  const bases = (type.target ?? type).getBaseTypes() ?? [];
  return [mdn.api[name] ?? mdn.javascript.builtins[name] ?? {}, ...bases.flatMap(entries)];
}

const own = (entry, name) => (entry && Object.hasOwn(entry, name) ? entry[name] : undefined);
const global = (name) => own(mdn.api, name) ?? own(mdn.api.Window, name) ?? own(mdn.javascript.builtins, name);

export default {
  create(context) {
    const { program, getTypeAtLocation } = context.sourceCode.parserServices;
    const apparent = (node) => program.getTypeChecker().getApparentType(getTypeAtLocation(node).getNonNullableType());

    function member(object, name) {
      if (["window", "globalThis"].includes(object.name)) return global(name);
      const inherited = entries(apparent(object)).map((entry) => own(entry, name));
      return own(global(object.name), `${name}_static`) ?? inherited.find(Boolean);
    }

    return {
      Program(node) {
        const scope = context.sourceCode.getScope(node);
        const builtIn = scope.variables.filter(({ defs }) => !defs.length).flatMap(({ references }) => references);
        for (const { identifier } of builtIn) demand(context, identifier, identifier.name, global(identifier.name));
      },
      "MemberExpression[computed=false]"({ object, property }) {
        demand(context, property, property.name, member(object, property.name));
      },
      "CallExpression[callee.property.name='addEventListener']"({ callee, arguments: [event] }) {
        demand(context, event, event.value, member(callee.object, `${event.value}_event`));
      },
      "CallExpression[callee.property.name=/^(querySelector|querySelectorAll|closest|matches)$/]"(node) {
        for (const [, name] of context.sourceCode.getText(node.arguments[0]).matchAll(/:([a-z-]+)/g)) {
          demand(context, node.arguments[0], `:${name}`, mdn.css.selectors[name]);
        }
      },
    };
  },
};
