import { WebSocket } from 'ws';

const socket = new WebSocket(process.argv[2]);
socket.on('open', () => console.log('ready'));
socket.on('message', (data) => socket.send(JSON.stringify({ ...JSON.parse(data), to: '/client' })));
