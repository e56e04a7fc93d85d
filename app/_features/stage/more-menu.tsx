import {
  Dices,
  EyeOff,
  FastForward,
  Gauge,
  ImageDown,
  Keyboard,
  LayoutDashboard,
  Maximize,
  Pencil,
  QrCode,
  Smartphone,
  Table,
  Trophy,
  Wifi,
} from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { createOverlayToggle, isRunHistoryShown, toggleRunHistory } from '#lib/client/host-commands.ts';
import { isPending } from '#lib/questions/question.ts';
import { Menu, MENU_ROW_CLASS_NAME, MenuItem, MenuLink, MenuSection } from '#app/_ui/menu.tsx';
import type { HostProps } from '../host/host-props.ts';
import { getRunActionProps, isDatasetShown, listReseedActionProps, SpeedSelect } from '../host/run-controls.tsx';
import { toggleFullScreen } from '../projector/use-keyboard-shortcuts.ts';

export type StageDialog = 'options' | 'address' | 'pair';

export interface MoreMenuProps extends HostProps {
  onOpenDialog: (dialog: StageDialog) => void;
  onEditData: () => void;
  onSaveFigure: () => void;
  onShowShortcuts: () => void;
}

export function MoreMenu({
  onOpenDialog,
  onEditData,
  onSaveFigure,
  onShowShortcuts,
  ...props
}: MoreMenuProps): ReactNode {
  const { host, slices } = props;
  const speedId = useId();
  return (
    <Menu label="More">
      <MenuSection title="Run">
        <MenuItem icon={FastForward} {...getRunActionProps(props, 'finish')} />
        <label htmlFor={speedId} className={MENU_ROW_CLASS_NAME}>
          <Gauge className="size-5 text-muted" />
          Speed
          <SpeedSelect {...props} id={speedId} className="ml-auto min-h-8!" />
        </label>
        {listReseedActionProps(props).map((actionProps) => (
          <MenuItem key={actionProps.children} icon={Dices} {...actionProps} />
        ))}
        {isDatasetShown(slices.sceneState) && (
          <MenuItem icon={Pencil} disabled={isPending(slices.question)} onClick={onEditData}>
            Edit data
          </MenuItem>
        )}
      </MenuSection>
      <MenuSection title="Show">
        <MenuItem
          icon={Table}
          shortcutKey="H"
          aria-pressed={isRunHistoryShown(slices.sceneState)}
          onClick={() => host.dispatch(toggleRunHistory)}
        >
          Run history
        </MenuItem>
        <MenuItem icon={QrCode} shortcutKey="Q" onClick={() => host.dispatch(createOverlayToggle('qr'))}>
          QR code
        </MenuItem>
        <MenuItem icon={Trophy} shortcutKey="L" onClick={() => host.dispatch(createOverlayToggle('leaderboard'))}>
          Leaderboard
        </MenuItem>
        <MenuItem icon={EyeOff} shortcutKey="B" onClick={() => host.dispatch(createOverlayToggle('blank'))}>
          Blank
        </MenuItem>
        <MenuItem icon={Maximize} shortcutKey="F" onClick={toggleFullScreen}>
          Full screen
        </MenuItem>
      </MenuSection>
      <MenuSection title="Devices">
        <MenuLink icon={LayoutDashboard} href={`/${host.code}/console`}>
          Console
        </MenuLink>
        <MenuItem icon={Smartphone} onClick={() => onOpenDialog('pair')}>
          Pair a phone
        </MenuItem>
        <MenuItem icon={Wifi} onClick={() => onOpenDialog('address')}>
          Address
        </MenuItem>
      </MenuSection>
      <MenuSection title="Tools">
        <MenuItem icon={ImageDown} onClick={onSaveFigure}>
          Save a figure
        </MenuItem>
        <MenuItem icon={Keyboard} shortcutKey="?" onClick={onShowShortcuts}>
          Keyboard shortcuts
        </MenuItem>
      </MenuSection>
    </Menu>
  );
}
