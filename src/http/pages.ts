import helmet from '@fastify/helmet';
import fastifyStatic from '@fastify/static';
import swaggerUi from '@fastify/swagger-ui';
import type { FastifyInstance } from 'fastify';
import { packagePath } from '../lib/package.js';

const SELF = ["'self'"];
const NONE = ["'none'"];

/** The dashboard's files and the API's documentation. They hold no data, so they need no token. */
export async function pages(app: FastifyInstance): Promise<void> {
  await app.register(async (dashboard) => {
    await protect(dashboard, SELF);
    await dashboard.register(fastifyStatic, { root: packagePath('dist', 'dashboard'), wildcard: false });
  });
  await app.register(async (docs) => {
    await protect(docs, [...SELF, "'unsafe-inline'"]);
    await docs.register(swaggerUi, {
      routePrefix: '/docs',
      theme: { title: 'Proofgate API' },
      uiConfig: { layout: 'BaseLayout' },
    });
  });
}

async function protect(scope: FastifyInstance, styleSrc: string[]): Promise<void> {
  // helmet's defaults upgrade requests to https, which would break a service on plain HTTP inside a network.
  await scope.register(helmet, {
    hsts: false,
    frameguard: { action: 'deny' },
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: SELF,
        scriptSrc: SELF,
        styleSrc,
        imgSrc: [...SELF, 'data:'],
        objectSrc: NONE,
        baseUri: NONE,
        formAction: NONE,
        frameAncestors: NONE,
      },
    },
  });
}
