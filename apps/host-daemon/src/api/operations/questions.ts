import { z } from 'zod';
import { operation } from '../operation.js';
import { id, jsonObject } from '../params.js';

export const QUESTIONS = [
  operation('questions.list', 'List the questions that calls are waiting on', {}),
  operation('questions.answer', 'Answer a question', {
    params: {
      id,
      action: z.enum(['accept', 'decline', 'cancel']),
      content: jsonObject
        .optional()
        .describe('A form\'s values. For a host, {"anyHost": true} allows every public one.'),
    },
    args: ['id', ['action', 'content']],
  }),
];
