#!/usr/bin/env node
import 'reflect-metadata';
import { Command } from 'commander';
import { backupCommand, restoreCommand } from './cli/backup';
import { catalogCommand } from './cli/catalog';
import { copyCommand } from './cli/copy/copy';
import { demoCommand } from './cli/demo/demo';
import { exportCommand } from './cli/export';
import { importCommand } from './cli/import/import';
import { rebuildCommand, verifyCommand } from './cli/maintenance';
import { rejectionsCommand } from './cli/rejections';
import { replayCommand } from './cli/replay';
import { revertCommand } from './cli/revert/revert';
import { serveCommand } from './cli/serve';
import { printError } from './cli/terminal';
import { StowageError } from './client';
import { SetupError } from './problem';

const program = new Command('stowage')
  .description('An event-sourced inventory service for games')
  .addCommand(serveCommand())
  .addCommand(demoCommand())
  .addCommand(catalogCommand())
  .addCommand(importCommand())
  .addCommand(replayCommand())
  .addCommand(rejectionsCommand())
  .addCommand(exportCommand())
  .addCommand(revertCommand())
  .addCommand(rebuildCommand())
  .addCommand(verifyCommand())
  .addCommand(backupCommand())
  .addCommand(restoreCommand())
  .addCommand(copyCommand());

/** Commander's own errors repeat what was typed. */
function escapeErrors(command: Command): void {
  command.configureOutput({ writeErr: (text) => printError(text.trimEnd()) });
  command.commands.forEach(escapeErrors);
}

escapeErrors(program);
program
  .parseAsync()
  .catch((error: unknown) => {
    if (!(error instanceof SetupError || error instanceof StowageError)) throw error;
    printError(error.message);
    process.exitCode = 1;
  })
  // gRPC never gives up a handshake with a silent server, which would keep the process alive.
  .finally(() => process.stdout.write('', () => setTimeout(() => process.exit(), 1000).unref()));
