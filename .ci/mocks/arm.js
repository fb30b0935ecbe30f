// Evaluates a compiled template, as far as the app, its sign-in and the outputs need.
const { TENANT, refuse } = require("./azure");

const pairs = (list) => list.flatMap((key, i) => (i % 2 ? [] : [[key, list[i + 1]]]));
const mapValues = (object, map) => Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value)]));

const FUNCTIONS = {
  coalesce: (...values) => values.find((value) => value !== null) ?? null,
  createArray: (...values) => values,
  createObject: (...list) => Object.fromEntries(pairs(list)),
  empty: (value) => Object.keys(value ?? "").length === 0,
  environment: () => ({ authentication: { loginEndpoint: "https://login.example/" } }),
  equals: (one, other) => one === other,
  false: () => false,
  format: (text, ...values) => text.replace(/\{(\d+)}/g, (_, i) => values[i]),
  join: (values, separator) => values.join(separator),
  not: (value) => !value,
  null: () => null,
  resourceGroup: () => ({ id: "rg" }),
  string: String,
  tenant: () => ({ tenantId: TENANT }),
  true: () => true,
  tryGet: (object, key) => object?.[key] ?? null,
  union: (...values) => (Array.isArray(values[0]) ? [...new Set(values.flat())] : Object.assign({}, ...values)),
  uniqueString: () => "abc",
};

/** Takes one expression off the tokens. It is evaluated only when called, as if() needs. */
function parse(tokens, functions) {
  const first = tokens.shift();
  if (first.startsWith("'")) return () => first.slice(1, -1).replaceAll("''", "'");
  const args = [];
  while (tokens.shift() !== ")") if (tokens[0] !== ")") args.push(parse(tokens, functions));
  const path = [];
  while (tokens[0]?.startsWith(".")) path.push(tokens.shift().slice(1));
  return () => {
    if (first === "if") return args[0]() ? args[1]() : args[2]();
    const result = (functions[first] ?? refuse(`The mock does not know ${first}()`))(...args.map((arg) => arg()));
    return path.reduce((object, key) => object?.[key] ?? refuse(`(InvalidTemplate) The property ${key} does not exist`), result);
  };
}

/** `parameter` gives a parameter's value, if it has one. `made` has what Azure gives each named resource or module. */
function scope(template, parameter, made) {
  const functions = {
    ...FUNCTIONS,
    parameters: (name) => parameter(name) ?? evaluate(template.parameters[name].defaultValue ?? null),
    variables: (name) => evaluate(template.variables[name]),
    reference: (name) => made[template.resources[name].type] ?? made[name] ?? { outputs: module(name).outputs() },
  };

  function evaluate(value) {
    if (Array.isArray(value)) return value.map(evaluate);
    if (value && typeof value === "object") return mapValues(value, evaluate);
    return /^\[.*]$/.test(value) ? parse(value.slice(1, -1).match(/'(?:[^']|'')*'|\.?\w+|\S/g), functions)() : value;
  }

  function module(name) {
    const { template: inner, parameters } = template.resources[name].properties;
    return scope(inner, (key) => evaluate(parameters[key]?.value), made);
  }

  /** Those that this template or a module of it deploys, with their names and properties. */
  const resources = (type) =>
    Object.entries(template.resources).flatMap(([key, resource]) => {
      const inner = resource.type === "Microsoft.Resources/deployments" ? module(key).resources(type) : [];
      const own = resource.type === type ? [evaluate({ name: resource.name, properties: resource.properties })] : [];
      return [...own, ...inner].filter(() => evaluate(resource.condition ?? true));
    });

  return { parameter: functions.parameters, module, resources, outputs: () => mapValues(template.outputs, ({ value }) => ({ value: evaluate(value) })) };
}

module.exports = { scope };
