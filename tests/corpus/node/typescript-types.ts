import type { Stats } from 'node:fs';
import { type Dirent, existsSync } from 'node:fs';
export type { Stats };
interface Shape { area(): number }
type Pair<T> = [T, T];
declare const outside: number;
namespace Types { export type Id = string }
abstract class Base<T> implements Shape {
  declare kind: string;
  protected static readonly made: number = 0;
  size?: number;
  value!: T
  private ['computed'] = 1;
  [key: string]: unknown;
  abstract area(): number;
  describe?(): string;
  public async twice /* ? */?(this: Base<T>, by?: number): Promise<number> { return 2 * this.area(); }
}
class Square extends Base<number> implements Shape, Object {
  override area(): number { return 4 as const; }
}
function pick(a: string): string;
function pick<T>(a: T, ...rest: T[]): T { return a!; }
const wrap = async <
  T,
>(value: T): Promise<
  T
> => value;
let pair = [1, 2] satisfies Pair<number> as number[]
;[pair] = [[3, 4]]
let late!: string
const 한: '글' = '글';
try { throw 1; } catch (error: unknown) { (pair as any).caught = error; }
console.log(new Square(), pick<string>('a'), pair, late, 한, typeof existsSync, new Map<string, 1>());
console.log(await wrap(5), await new Square().twice?.(), /:(\d+:\d+)/.exec(new Error().stack!)![1]);
