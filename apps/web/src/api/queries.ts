import type { OperationName, ParamsOf, ResultOf } from '@plugyard/host-daemon/client';
import {
  keepPreviousData,
  QueryClient,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import { toast, toastError } from '../ui/toasts.js';
import { client } from './request.js';

// The daemon is on this machine, so being offline is no reason to wait. Its events say when to read again.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { networkMode: 'always', retry: false, refetchOnWindowFocus: false },
    mutations: { networkMode: 'always', gcTime: 0 },
  },
});

/** Reads, and keeps showing the last answer while the one for new `params` is on its way. */
export function useOperation<Name extends OperationName>(
  name: Name,
  params: ParamsOf<Name>,
  options: { refetchInterval?: number; enabled?: boolean; staleTime?: 'static' } = {},
): UseQueryResult<ResultOf<Name>> {
  return useQuery({
    queryKey: [name, params],
    queryFn: () => client.call(name, params),
    placeholderData: keepPreviousData as never,
    ...options,
  });
}

interface ActionOptions<Result> {
  /** What to tell the owner. */
  said?: (result: Result) => string;
  onDone?: (result: Result) => void;
  /** The caller shows the error, as a dialog must, since it covers the toasts. */
  showsError?: boolean;
}

/** Changes something, and then reads afresh all that is on the screen. */
export function useAction<Name extends OperationName>(
  name: Name,
  { said, onDone, showsError }: ActionOptions<ResultOf<Name>> = {},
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
