import 'reflect-metadata';
import { parentPort, workerData } from 'node:worker_threads';
import { readCatalog } from './read-catalog';

parentPort?.postMessage(readCatalog(...(workerData as Parameters<typeof readCatalog>)));
