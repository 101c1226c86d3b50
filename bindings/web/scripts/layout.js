// Works out where wasm32 puts each field of the C API's structs, so that JavaScript cannot drift from the header.

/** @typedef {{ size: number, align: number }} Type */

/**
 * @param {string} header The text of camrig.h.
 * @returns {string} A TypeScript module, with each struct's offsets in bytes.
 */
export function layout(header) {
  /** @type {Map<string, Type>} */
  const types = new Map([
    ["bool", { size: 1, align: 1 }],
    ["char", { size: 1, align: 1 }],
    ["uint64_t", { size: 8, align: 8 }],
  ]);
  // Floats, enums, `size_t` and pointers.
  const word = { size: 4, align: 4 };
  const structs = header.replace(/\/\/.*/g, "").matchAll(/typedef struct Camrig(\w+) \{([^}]*)\}/g);
  let module = "// scripts/layout.js writes this file from camrig.h.\n";
  for (const [, name, body] of structs) {
    if (body.includes("(")) continue;
    /** @type {Record<string, number>} */
    const offsets = {};
    const whole = { size: 0, align: 1 };
    for (const [, typeName, pointer, field, count] of body.matchAll(/(\w+) (\*?)(\w+)(?:\[(\d+)\])?;/g)) {
      const type = pointer ? word : (types.get(typeName) ?? word);
      offsets[field] = roundUp(whole.size, type.align);
      whole.size = offsets[field] + type.size * Number(count ?? 1);
      whole.align = Math.max(whole.align, type.align);
    }
    if (whole.size % whole.align !== 0) throw new Error(`Camrig${name} ends in padding, so it could not grow`);
    types.set(`Camrig${name}`, whole);
    module += `export const ${name} = ${JSON.stringify({ ...offsets, sizeof: whole.size })} as const;\n`;
  }
  return module;
}

/**
 * @param {number} offset
 * @param {number} align
 */
function roundUp(offset, align) {
  return Math.ceil(offset / align) * align;
}
