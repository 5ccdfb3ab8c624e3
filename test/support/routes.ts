import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { startService } from './service';

/** Starts the service, and lists every route that anything registers with its Fastify, documented or not. */
export async function startWithRoutes(settings = {}) {
  const routes = [];
  const note = ({ method: methods, url, config }) => {
    const template = url.replace(/:(\w+)/g, '{$1}');
    const path = url.replace(/:\w+|\*/g, 'nobody');
    for (const method of [methods].flat())
      routes.push({ name: `${method} ${template}`, method, template, path, access: config?.access });
  };
  const watch = ({ fastify }) => fastify.addHook('onRoute', note);
  subscribe('fastify.initialization', watch);
  const api = await startService(settings).finally(() => unsubscribe('fastify.initialization', watch));
  return { api, routes };
}
