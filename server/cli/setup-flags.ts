// The flags that the "trace" and "worksheet" subcommands share.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { DATASET_NAMES } from '#lib/perceptron/dataset-names.ts';
import { type TieRule, TIE_RULES } from '#lib/perceptron/perceptron.ts';
import { parseWholeNumber } from '#lib/perceptron/number-input.ts';

export interface SetupFlags {
  dataset?: string;
  eta: string;
  start: string;
  bias: boolean;
  tie: TieRule;
  maxEpochs: number;
  columns?: string;
  label?: string;
  positive?: string;
  negative?: string;
  decimal?: 'point' | 'comma';
  sheet?: string;
}

const MAX_EPOCHS = 1e9;

export function addSetupFlags(command: Command): Command {
  return command
    .argument('[file]', 'CSV, TSV, aligned columns or xlsx; - reads standard input')
    .option('--dataset <name>', `a built-in dataset: ${DATASET_NAMES.join(', ')}`)
    .option('--eta <number>', 'the learning rate', '1')
    .option('--start <w1,w2,b>', 'the initial weights and bias', '0,0,0')
    .option('--no-bias', 'fix the bias b at 0')
    .addOption(
      new Option('--tie <rule>', 'the rule for a point whose activation is exactly 0')
        .choices(TIE_RULES)
        .default('update'),
    )
    .option('--max-epochs <number>', 'stop after this many epochs', createIntegerParser(1, MAX_EPOCHS), 100)
    .option('--columns <a,b>', 'the two features, by name or by position from 1')
    .option('--label <column>', 'the column of labels, by name or by position from 1')
    .option('--positive <text>', 'the class to label +1')
    .option('--negative <text>', 'the class to label -1')
    .addOption(
      new Option('--decimal <mark>', 'the decimal separator, for a number such as 1,234').choices(['point', 'comma']),
    )
    .option('--sheet <name>', 'the sheet of a workbook, by name');
}

export function createIntegerParser(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = parseWholeNumber(text);
    if (value !== null && value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
  };
}
