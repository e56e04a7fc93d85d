import type { SliceDefinitions } from '../core/slice-definition.ts';

export const HOST_DEVICE_SLICES = {
  devices: { audience: 'console', build: ({ hosts }) => [...hosts.values()] },
} satisfies SliceDefinitions;
