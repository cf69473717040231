import { toErrorInfo } from '@plugyard/core';
import type { OperationName, ParamsOf, ResultOf } from '@plugyard/host-daemon/client';
import {
  keepPreviousData,
  QueryCache,
  QueryClient,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import { toast, toastError } from '../ui/toasts.js';
import { client } from './request.js';

// The daemon is on this machine, so being offline is no reason to wait. Its events say when to read again.
export const queryClient = new QueryClient({
  queryCache: new QueryCache({
    // What was read stays when a later read fails, unless that one says that the thing is gone.
    onError: (error, query) => isNotFound(error) && query.setState({ data: undefined }),
  }),
  defaultOptions: {
    // Nothing is kept for a view that has been left, so coming back to it never shows the past.
    queries: { networkMode: 'always', gcTime: 0, retry: false, refetchOnWindowFocus: false },
    mutations: { networkMode: 'always', gcTime: 0 },
  },
});

/** Reads, and keeps showing the last answer while the one for new `params` is on its way. */
export function useOperation<Name extends OperationName>(
  name: Name,
  params: ParamsOf<Name>,
  options: Pick<UseQueryOptions<ResultOf<Name>>, 'refetchInterval' | 'enabled' | 'staleTime'> = {},
): UseQueryResult<ResultOf<Name>> {
  return useQuery({
    queryKey: [name, params],
    queryFn: () => client.call(name, params),
    placeholderData: keepPreviousData as never,
    ...options,
  });
}

/** What follows an action that has succeeded. */
export interface Feedback<Name extends OperationName> {
  /** What to tell the owner. */
  said?: (result: ResultOf<Name>) => string;
  onDone?: (result: ResultOf<Name>) => void;
}

/**
 * Changes something, and then reads afresh all that is on the screen.
 * With `showsError` the caller shows the error, as a dialog must, since it covers the toasts.
 */
export function useAction<Name extends OperationName>(
  name: Name,
  { said, onDone, showsError }: Feedback<Name> & { showsError?: boolean } = {},
): UseMutationResult<ResultOf<Name>, Error, ParamsOf<Name>> {
  return useMutation<ResultOf<Name>, Error, ParamsOf<Name>>({
    mutationFn: (params) => client.call(name, params),
    onSuccess(result) {
      if (said) toast(said(result));
      onDone?.(result);
    },
    onError: showsError ? undefined : toastError,
    onSettled: refresh,
  });
}

export function refresh(): void {
  void queryClient.invalidateQueries();
}

export function isNotFound(error: unknown): boolean {
  return Boolean(error) && toErrorInfo(error).code === 'NOT_FOUND';
}
