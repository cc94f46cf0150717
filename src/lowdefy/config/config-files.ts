/** The files of an app's config, each parsed once and within limits. */
import { readFileSync, statSync } from 'node:fs';
import { stamp } from '../../base/file-stamp.js';
import { LIMITS } from '../../base/limits.js';
import { pathFrom } from '../../base/paths.js';
import { firstLine, messageOf, quote } from '../../base/text/wording.js';
import { childOf } from '../../base/yaml/expand.js';
import { LARGE_TEXT, parseLarge } from '../../base/yaml/read-large.js';
import { parseYaml, type YamlFile } from '../../base/yaml/read-yaml.js';
import type { FileProblem, Position, Source } from '../../base/yaml/source.js';
import { countUnknown, unknown } from './computed.js';
import { renderTemplate } from './templates.js';

// JSON is mostly data, and an app may have many such files.
const LARGE_JSON = 32 * 1024;

const isOperator = (key: string): boolean => /^_(ref|var)$|^_+(build|module)\./.test(key);

/** Among the reads, it stands for what could not be followed, and may take any file. */
export const ANY_FILE = '';

export class ConfigFiles {
  readonly gaps: FileProblem[] = [];
  readonly versions = new Map<string, string>();
  /** A path for each time that one was asked for. */
  readonly reads: string[] = [];
  private readonly files = new Map<string, YamlFile>();
  /** Why a file cannot be parsed, so that it is tried once. */
  private readonly faults = new Map<string, unknown>();
  private readonly sized = new Set<string>();
  private bytes = 0;
  private keysAndValues = 0;

  constructor(private readonly directory: string) {}

  giveUp(message: string, at: Position): Source {
    this.gaps.push({ message, at });
    this.reads.push(ANY_FILE);
    return unknown(at);
  }

  read(path: string, vars: Source | undefined, at: Position): Source {
    const file = pathFrom(this.directory, path);
    this.reads.push(path);
    if (!this.versions.has(path)) this.versions.set(...stamp(path));
    if (this.versions.get(path) === '') return this.giveUp(`There is no file ${quote(file)}.`, at);
    if (!/\.(ya?ml|json)(\.njk)?$/i.test(path)) return unknown(at);
    let parsed = this.files.get(path);
    try {
      if (this.faults.has(path)) throw this.faults.get(path);
      parsed ??= this.parse(path, file, vars);
    } catch (error) {
      if (!/\.njk$/i.test(path)) this.faults.set(path, error);
      return this.giveUp(`${quote(file)} cannot be worked out here: ${firstLine(messageOf(error))}`, at);
    }
    const [problem] = parsed.problems;
    return problem
      ? this.giveUp(problem.message, problem.at)
      : (parsed.documents[0] ?? { kind: 'scalar', at, value: null });
  }

  private parse(path: string, file: string, vars: Source | undefined): YamlFile {
    const size = this.sized.has(path) ? 0 : statSync(path).size;
    if (this.bytes + size > LIMITS.configBytes)
      throw new Error(`it takes the app's config past the limit of ${LIMITS.configBytes / 2 ** 20} MiB.`);
    this.bytes += size;
    this.sized.add(path);
    const written = new TextDecoder().decode(readFileSync(path));
    const rendered = /\.njk$/i.test(path)
      ? renderTemplate(written, vars, (name) => countUnknown(childOf(vars, name)) > 0)
      : undefined;
    const text = rendered?.text ?? written;
    const isJson = /\.json(\.njk)?$/i.test(path);
    const parsed =
      text.length > (isJson ? LARGE_JSON : LARGE_TEXT)
        ? this.parseLarge(text, file, rendered?.lineOf)
        : parseYaml(text, file, { merges: false, lineOf: rendered?.lineOf });
    // Lowdefy takes JSON5, whose comments and bare keys YAML would misread.
    if (isJson) JSON.parse(text);
    if (!rendered) this.files.set(path, parsed);
    return parsed;
  }

  private parseLarge(text: string, file: string, lineOf?: (line: number) => number): YamlFile {
    let total = this.keysAndValues;
    function count(): void {
      if (++total > LIMITS.configKeysAndValues)
        throw new Error(
          `it takes the app's config past the limit of ${LIMITS.configKeysAndValues} keys and values.`,
        );
    }
    const document = parseLarge(text, { file, lineOf, isOperator, count, mayRepeatKeys: true });
    this.keysAndValues = total;
    return { documents: [document], problems: [] };
  }
}
