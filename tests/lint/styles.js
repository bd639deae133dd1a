/**
 * An ESLint rule: a style sheet uses nothing that the oldest browsers lack, except under `@supports`.
 *
 * ESLint's own rule goes by Baseline's years, and Safari 17.0 falls in the middle of one.
 */
import { demand, mdn } from "./oldest.js";

const { selectors, types, "at-rules": atRules } = mdn.css;
// iOS lacks these two only because it has no mouse.
const properties = { ...mdn.css.properties, cursor: undefined, resize: undefined };
const FUNCTIONS = { ...types.color, ...types.image, ...types.gradient, ...types["easing-function"], ...types };

export default {
  create(context) {
    const ancestors = (node) => context.sourceCode.getAncestors(node);
    const property = (node) => properties[ancestors(node).findLast(({ type }) => type === "Declaration")?.property];

    function check(node, name, feature, prefixes) {
      const guarded = ancestors(node).some((outer) => outer.type === "Atrule" && outer.name === "supports");
      if (!guarded) demand(context, node, name, feature, prefixes);
    }

    return {
      "Block > Declaration"(node) {
        const beside = ancestors(node).at(-1).children;
        const prefixes = ["-webkit-", "-moz-"].filter((prefix) => {
          return beside.some((other) => other.property === prefix + node.property);
        });
        check(node, node.property, properties[node.property], prefixes);
      },
      "Value > Identifier": (node) => check(node, node.name, property(node)?.[node.name]),
      "Value > Operator[value='/']": (node) => check(node, "Alternative text", property(node)?.alt_text),
      Function: (node) => check(node, `${node.name}()`, FUNCTIONS[node.name]),
      Dimension: (node) => check(node, node.unit, types.length[node.unit]),
      "PseudoClassSelector, PseudoElementSelector"(node) {
        // A browser passes over another's prefixed selector, as it is meant to.
        if (!node.name.startsWith("-")) check(node, `:${node.name}`, selectors[node.name]);
      },
      "Rule Rule": (node) => context.report({ node, message: "Safari before 17.2 drops some nested rules." }),
      Atrule: (node) => check(node, `@${node.name}`, atRules[node.name]),
      Feature: (node) => check(node, node.name, atRules[node.kind]?.[node.name]),
    };
  },
};
