import { notifications } from '@mantine/notifications';

const closeButtonProps = { 'aria-label': 'Dismiss' };

export function toast(message: string): void {
  notifications.show({ message, role: 'status', withBorder: true, closeButtonProps });
}

/** For a failure that has no place of its own on the screen. It stays until it is dismissed. */
export function toastError({ message }: Error): void {
  notifications.show({
    message,
    color: 'red',
    autoClose: false,
    withBorder: true,
    closeButtonProps,
  });
}
