import { TypeBoxValidatorCompiler } from '@fastify/type-provider-typebox';
import type { FastifySchemaCompiler } from 'fastify';
import type { TSchema } from 'typebox';

type Validator = ReturnType<FastifySchemaCompiler<TSchema>>;

/** Only a query and headers are coerced, where there are any. Each schema is compiled at its first use, so a start is quick. */
export const validatorOf: FastifySchemaCompiler<TSchema> = (route) => {
  const isText = route.httpPart === 'querystring' || route.httpPart === 'headers';
  let asSent: Validator | undefined;
  let coerced: Validator | undefined;
  return (value) => {
    if (isText && Object.keys(value).length > 0) return (coerced ??= TypeBoxValidatorCompiler(route))(value);
    return (asSent ??= TypeBoxValidatorCompiler({ ...route, httpPart: 'body' }))(value);
  };
};
