// The build replaces this file with a bundle of the parser, so that the package needs no dependency or import map.
export { parse, TomlError } from "smol-toml";
